"""A name for the exported function that its language and libraries leave free."""

import builtins
import keyword
import re

from simulator.errors import UserError, quoted
from simulator.i18n import tr
from simulator.model.names import without_accents


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Free in C, so xor.c still defines `xor`. C++ gets another name for it.
_CPP_ONLY = _words("""
    and and_eq bitand bitor catch class co_await co_return co_yield compl concept const_cast
    consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new
    noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires
    static_cast std template this throw try typeid typename using virtual xor xor_eq
""")
_C_KEYWORDS = _words("""
    alignas alignof asm auto bool break case char const constexpr continue default defined do
    double else enum extern false float for goto if inline int long main nullptr register restrict
    return short signed sizeof static static_assert struct switch thread_local true typedef typeof
    typeof_unqual union unsigned void volatile while linux unix i386 WIN32 WIN64 WINNT
""")
# Each also comes with a suffix for other precisions, and with a c in front for complex numbers.
_MATHEMATICS = _words("""
    abs acos acosh arg asin asinh atan atan2 atanh cbrt ceil conj copysign cos cosh drem erf erfc
    exp exp10 exp2 expm1 fabs fdim finite floor fma fmax fmin fmod frexp gamma hypot ilogb imag
    isinf isnan j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround modf
    nan nearbyint nextafter nextdown nexttoward nextup pow pow10 proj real remainder remquo rint
    round roundeven scalb scalbln scalbn signbit significand sin sincos sinh sqrt tan tanh tgamma
    trunc y0 y1 yn
""")
# ISO C's, and the POSIX names that compilers and the usual headers know without being asked.
_LIBRARY = _words("""
    a64l abort access alarm aligned_alloc alloca asctime assert at_quick_exit atexit atof atoi atol
    atoll basename bcmp bcopy bsearch btowc bzero calloc clearenv clearerr clock close complex
    ctermid ctime difftime div ecvt environ errno execl execle execlp execv execve execvp exit
    fclose fcvt fdopen feof ferror fflush ffs ffsl ffsll fgetc fgetpos fgets fileno flockfile
    fmemopen fopen fork fpclassify fputc fputs fread free freopen fseek fseeko fsetpos ftell ftello
    fwrite gcvt getc getchar getdelim getenv getline gets gettext getw gmtime imaxabs index
    initstate itoa kill l64a labs ldiv link llabs lldiv localeconv localtime longjmp malloc
    math_errhandling max mblen mbstowcs mbtowc min mkdtemp mkstemp mktemp mktime offsetof on_exit
    open pause pclose perror pipe popen pselect putc putchar putenv puts putw qsort quick_exit raise
    rand random read realloc realpath remove rename rewind rindex select setbuf setbuffer setenv
    setjmp setlinebuf setlocale setstate setvbuf signal signgam sleep srand srandom stat stderr
    stdin stdout stpcpy stpncpy system tempnam time tmpfile tmpnam toascii tolower toupper towlower
    towupper uint ulong ungetc unlink unsetenv ushort valloc wait wcstombs wctomb write
    explicit_bzero fd_mask fd_set ftrylockfile funlockfile getloadavg getsubopt mkstemps
    open_memstream posix_memalign reallocarray renameat rpmatch strtouq
    BYTE_ORDER L_ctermid NFDBITS P_tmpdir
    BUFSIZ EOF FILE FILENAME_MAX FOPEN_MAX INFINITY L_tmpnam MB_CUR_MAX NAN NULL RAND_MAX TMP_MAX
""")
_LIBRARY_FAMILIES = re.compile(
    rf"c?({'|'.join(_MATHEMATICS)})([fl]|[fd]\d+x?)?(_r)?"
    r"|\w+_(t|unlocked)|v?(as|d|f|s|sn)?w?(printf|scanf)|va_(list|start|arg|end|copy)"
    r"|(str|wcs|w?mem)n?(case)?(cat|chr|cmp|coll|c?p?cpy|c?spn|dup|error|fmon|ftime|len|move|pbrk"
    r"|rchr|sep|set|signal|str|to(d|f|k|ld|q|u?ll?)|xfrm)(_[lr])?"
    r"|isw?(alnum|alpha|ascii|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)"
    r"|is(finite|normal|unordered|(less|greater)(equal|greater)?)"
    r"|fe(clear|raise|test|hold|get|set|update)(except|exceptflag|env|round)"
    r"|(EXIT|FD|FP|HUGE|M|MATH|SEEK)_[A-Z0-9_]+|(BIG|LITTLE|PDP)_ENDIAN"
    r"|W(IF)?(CONTINUED|EXITED|EXITSTATUS|NOHANG|NOWAIT|SIGNALED|STOPPED|STOPSIG|TERMSIG|UNTRACED)"
    r"|arc4random\w*|[bl]e\d\dtoh|hto[bl]e\d\d|q?[efg]cvt(_r)?|u_(char|int|long|short)"
    r"|(\w?rand48|lcong48|seed48|s?random|rand|(init|set)state|tmpnam)(_r)?"
)


def function_name(wanted: str | None, stem: str, for_c: bool) -> str:
    """The wanted name, which the user's code relies on, or else the nearest to the file's."""
    nearest = _nearest(stem if wanted is None else wanted, for_c)
    if wanted not in (None, nearest):
        message = tr("{name} is reserved, or is not a valid name for a function. Try {nearest}.")
        raise UserError(message.format(name=quoted(wanted or ""), nearest=nearest))
    return nearest


def name_in_cpp(name: str) -> str:
    return f"{name}_net" if name in _CPP_ONLY else name


def _nearest(text: str, for_c: bool) -> str:
    words = re.findall(r"[A-Za-z0-9_]+", without_accents(text))
    name = "_".join(words).lstrip("_") or "network"  # A leading underscore is reserved.
    if name[0].isdigit():
        return f"net_{name}"
    if for_c:
        taken = name in _C_KEYWORDS or name in _LIBRARY or bool(_LIBRARY_FAMILIES.fullmatch(name))
    else:
        taken = keyword.iskeyword(name) or hasattr(builtins, name) or name == "np"
    return f"{name}_net" if taken else name
