"""What Moodle writes into the names of hand-ins, and expects in those of feedback files."""

import re
import unicodedata
from typing import NamedTuple

# A folder's name, or the start of a file's. These words are the same in every language.
_PREFIX = re.compile(r"(?P<name>.*?)_(?:(?P<participant>[0-9]{1,18})_)?assignsubmission_[a-z]")
_ANONYMOUS = "Participant", "Participante"
_MOST_NAME_BYTES = 120


class Sender(NamedTuple):
    name: str = ""
    participant: str = ""  # Moodle's number for this student in this assignment.


def sender_of(file: str) -> Sender:
    """The outermost name counts, since whatever is inside it was chosen by the student."""
    for part in file.split("/"):
        if found := _PREFIX.match(part):
            return Sender(" ".join(found["name"].split("_")).strip(), found["participant"] or "")
    return Sender()


def is_anonymous(sender: str) -> bool:
    """With anonymous submissions, everyone has the same name."""
    return sender in _ANONYMOUS


def feedback_name(sender: Sender, file_name: str) -> str:
    """Moodle splits it at underscores, and gives the student what follows the fourth."""
    return f"{safe_name(sender.name)}_{sender.participant}_assignsubmission_file_{file_name}"


def safe_name(text: str) -> str:
    """Words that any system takes in a file's name."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text))
    return " ".join(words).encode()[:_MOST_NAME_BYTES].decode(errors="ignore").strip() or "x"
