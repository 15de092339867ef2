"""Help > Read the code, and the way there from the arithmetic."""

from importlib.resources import files

from simulator.gui.dialogs.code_reader import CodeReader
from simulator.workspace.interactive import walkthrough
from tests.gui.driving import command, picture


def test_it_shows_the_files_that_run(window):
    command(window, "Read the code")
    reader = window.findChild(CodeReader)
    names = [reader.files.tabText(at) for at in range(reader.files.count())]
    assert names[:5] == ["activations.py", "losses.py", "layers.py", "backprop.py", "sgd.py"]
    textbook = [each.name for each in files("simulator.kernel").iterdir() if each.is_file()]
    assert sorted([*names, "__init__.py"]) == sorted(textbook)
    assert reader.isVisible() and reader.source.isReadOnly()
    for at, name in enumerate(names):
        reader.files.setCurrentIndex(at)
        text = (files("simulator.kernel") / name).read_text(encoding="utf-8")
        assert reader.source.toPlainText() == text.rstrip()


def test_each_phase_leads_to_its_function(window):
    window.docks.bring_up("arithmetic")
    opened = []
    while not (window.session.view.walk and window.session.view.walk.finished):
        walkthrough.next_phase(window.session.view, window.session.training)
        window.panels["arithmetic"].read_code.trigger()
        (reader,) = window.findChildren(CodeReader)
        source = reader.source
        first = source.toPlainText().splitlines()[source.marked.start - 1]
        assert source.viewport().rect().contains(source.cursorRect())
        opened.append((reader.files.tabText(reader.files.currentIndex()), first.split("(")[0]))
    assert opened == [
        ("backprop.py", "def present"),
        *[("layers.py", "    def forward")] * 2,
        ("losses.py", "def squared_error"),
        ("layers.py", "    def backward"),
        ("layers.py", "    def backward"),
        ("sgd.py", "def weight_change"),
    ]
    reader.files.setCurrentIndex(0)
    assert not source.extraSelections()


def test_it_follows_the_theme(qtbot, window):
    command(window, "Read the code")
    source = window.findChild(CodeReader).source
    for choice, is_dark in (("dark", True), ("light", False)):
        window.choose_theme(choice)
        qtbot.wait(1)
        for across in (3, source.width() - 40):  # The line numbers, and the page.
            assert (picture(source).pixelColor(across, 3).lightness() < 128) == is_dark
