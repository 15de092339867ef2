"""From a script's text to its tree, or to a message that names the faulty line."""

import re
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from simulator.batch.values import NUMBER
from simulator.errors import FileError, quoted
from simulator.i18n import tr

MAX_SCRIPT_BYTES = 100_000  # Parsing takes about a second for this much.
MAX_NESTING = 50

# No statement can be taken for the rest of the one before it, so line ends need not matter.
# Operators of one rank form a list, so that only blocks and brackets make the tree deeper.
_GRAMMAR = rf"""
block: (_statement | ";")*
_statement: call | assignment | branch | count | loop | repeat | jump

call: NAME "(" (expression ("," expression)*)? ")"
assignment: NAME (":=" | "=") expression
branch: IF expression "then" block ("else" block)? "endif"
count: FOR assignment "to" expression "do" block "endfor"
loop: WHILE expression "do" block "endwhile"
repeat: REPEAT block UNTIL expression
!jump: "break" | "continue"

?expression: logic
!?logic: equality (("and" | "&&" | "or" | "||") equality)*
!?equality: order (("==" | "<>" | "!=") order)*
!?order: sum (("<" | ">" | "<=" | "=<" | ">=" | "=>") sum)*
!?sum: product (("+" | "-") product)*
!?product: power (("*" | "/" | "div" | "mod" | "%") power)*
!?power: prefixed (("**" | "^") prefixed)*
!?prefixed: ("-" | "+" | "not" | "!" | "sqrt" | "ln" | "log")* atom
?atom: NUMBER -> number
    | TEXT -> text
    | NAME -> variable
    | "(" expression ")"

IF: "if"
FOR: "for"
WHILE: "while"
REPEAT: "repeat"
UNTIL: "until"
NAME: /[^\W\d]\w*/
NUMBER: /{NUMBER}(?![\w.])/
TEXT: /"[^"\n]*"|[“”][^“”"\n]*[“”]/
%ignore /[\s\x1a\ufeff]+|#[^\n]*/
"""
_CLOSERS = {"if": "endif", "for": "endfor", "while": "endwhile", "repeat": "until", "(": ")"}
# Where one of these would fit, it is most likely what was left out.
_OFTEN_MISSING = {"THEN": "then", "DO": "do", "TO": "to"}


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="block", parser="lalr", lexer="basic")


def parse(text: str) -> Tree[Token]:
    if "\0" in text:
        raise FileError(tr("not a batchman script"))
    if re.search(r"^[ \t]*Type: *SNNSBATCH", text, re.MULTILINE):
        raise FileError(tr("this file is for snnsbat; rewrite it as a batchman script"))
    if long := re.search(r"(?<![\w.])[0-9.]{400}", text):  # Matching it would take too long.
        raise FileError(tr("The number is too large."), text.count("\n", 0, long.start()) + 1)
    reading: Any = _parser().parse_interactive(text)
    opened, last = list[Token](), None
    try:
        for token in reading.lexer_thread.lex(reading.parser_state):
            reading.feed_token(token)
            last = token
            if token in _CLOSERS:
                opened.append(token)
            elif token in _CLOSERS.values():
                opened.pop()
            if len(opened) > MAX_NESTING:
                message = tr("Blocks and brackets may be nested {most} deep at most.")
                raise FileError(message.format(most=MAX_NESTING), token.line)
        tree: Tree[Token] = reading.feed_eof(last)
        return tree
    except UnexpectedCharacters as error:
        if error.char in '"“”':
            raise FileError(tr("The text in quotes must end on its line."), error.line) from None
        word = re.split(r"[\s,()]", text[error.pos_in_stream :][:50])[0]
        raise FileError(_unexpected(word), error.line) from None
    except UnexpectedToken as error:
        raise _explained(error.token, last, opened, reading.accepts()) from None


def _unexpected(word: str) -> str:
    return tr("{word} is not expected here.").format(word=quoted(word))


def _explained(token: Token, last: Token | None, opened: list[Token], fits: set[str]) -> FileError:
    ended = token.type == "$END"
    if last is None:
        return FileError(_unexpected(token), token.line)
    if token == "=" and "PLUS" in fits:
        return FileError(tr("To compare two values, write ==."), token.line)
    new_line = ended or token.line != last.line
    for name, word in _OFTEN_MISSING.items():
        if name in fits and (new_line or token.type == "NAME" or token in ("break", "continue")):
            message = tr("{word} is missing after {last}.")
            return FileError(message.format(word=quoted(word), last=quoted(last)), last.line)
    # The parser may have closed the block, or the whole script, before it noticed the fault.
    between_statements = not fits or bool(fits & {"IF", "ENDIF", "ENDFOR", "ENDWHILE", "UNTIL"})
    wrong_closer = between_statements and (ended or token in _CLOSERS.values())
    if opened and ((wrong_closer and token != ")") or (new_line and "RPAR" in fits)):
        opener = opened[-1]
        message = tr("This {opener} lacks its {closer}.")
        return FileError(
            message.format(opener=quoted(opener), closer=quoted(_CLOSERS[opener])), opener.line
        )
    if new_line and not between_statements:
        message = tr("The statement is incomplete after {last}.")
        return FileError(message.format(last=quoted(last)), last.line)
    return FileError(_unexpected(token), token.line)
