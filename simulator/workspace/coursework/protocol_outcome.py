"""A textbook protocol that has been carried out, as the terminal and Python hand it over."""

from typing import Any

from simulator.analysis.columns import as_records
from simulator.analysis.experiments.protocol_notes import warnings_of
from simulator.analysis.experiments.protocol_tables import ProtocolTables
from simulator.analysis.experiments.results import ExperimentResult
from simulator.workspace.coursework.protocol_report import protocol_lines
from simulator.workspace.session import Session

Rows = list[dict[str, Any]]


class Protocol:
    """Each table is a list of rows, which is empty if there is nothing for it. Print it for all."""

    def __init__(self, session: Session, result: ExperimentResult) -> None:
        session.experiments.keep(result)  # For the report and the project.
        self._session, self.sheet = session, ProtocolTables(result)
        self.warnings = list(warnings_of(self.sheet))
        tables = self.as_json()
        self.runs: Rows = tables["runs"]
        self.weights: Rows = tables.get("weights", [])
        self.test: Rows = tables.get("test", [])
        self.predictions: Rows = tables.get("predictions", [])

    def as_json(self) -> dict[str, Rows]:
        return {each.name: as_records(each.columns) for each in self.sheet.tables}

    def __str__(self) -> str:
        return "\n".join(protocol_lines(self.sheet))
