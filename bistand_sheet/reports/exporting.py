"""Writing a table as CSV or JSON."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from bistand_sheet.printing.pdf import refuse_workbook
from bistand_sheet.storage.files import write_whole, writing
from bistand_sheet.text.csv_guard import guarded
from bistand_sheet.text.errors import FileTrouble, NotUnderstood
from bistand_sheet.text.messages import tr


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows as JSON has them, with None for an empty cell."""
    rows: list[dict[str, Any]] = json.loads(frame.to_json(orient="records"))
    return rows


def write_table(frame: pd.DataFrame, out: Path, semicolons: bool = False) -> None:
    suffix = out.suffix.lower()
    if suffix not in (".csv", ".json"):
        cure = tr("Give --out a name that does, such as {example}.", example="logg.csv")
        raise NotUnderstood(tr("'{file}' ends in neither .csv nor .json.", file=out), cure)
    if semicolons and suffix != ".csv":
        cure = tr("Leave it out, or give --out a name that ends in .csv.")
        raise NotUnderstood(tr("--semicolons is for a CSV."), cure)
    text = _csv(frame, semicolons) if suffix == ".csv" else json.dumps(records(frame), ensure_ascii=False, indent=1)
    with writing(out):
        if out.is_dir() or not out.parent.is_dir():
            cure = tr("Give --out the name of a file, in a folder that exists.")
            raise FileTrouble(tr("Cannot write {file}.", file=out), cure)
        refuse_workbook(out)
        write_whole(out, text.encode())


def _csv(frame: pd.DataFrame, semicolons: bool) -> str:
    texts = {name: frame[name].map(guarded, na_action="ignore") for name in frame if frame[name].dtype == "string"}
    separator, decimal = (";", ",") if semicolons else (",", ".")
    text = frame.assign(**texts).to_csv(  # type: ignore[arg-type]
        index=False, sep=separator, lineterminator="\r\n", float_format=lambda mean: f"{mean:g}".replace(".", decimal)
    )
    return "\ufeff" + text  # without the mark, Excel reads UTF-8 as cp1252
