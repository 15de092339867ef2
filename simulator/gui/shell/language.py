"""The window's language: ours, and Qt's for its standard buttons and dialogs."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from simulator import i18n


def apply_language(choice: str) -> None:
    """Anything but one of our languages means the system's."""
    # Qt knows the system's choice on Windows and macOS too, where no variable tells it.
    preferred = next(iter(QLocale.system().uiLanguages()), "")
    i18n.set_language(choice if choice in i18n.LANGUAGES else i18n.closest_language(preferred))
    application = QCoreApplication.instance()
    assert application
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if i18n.language() != "en" and translator.load(f"qtbase_{i18n.language()}", folder):
        application.installTranslator(translator)
