"""Small files of our own making, and what a table holds in plain Python values."""

import math
import zipfile
from xml.sax.saxutils import escape

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
_ODS = "application/vnd.oasis.opendocument.spreadsheet"


def content(table):
    """Each column's values by its name, with None for missing."""
    return {
        column.name: [None if v != v else v for v in column.values.tolist()]
        for column in table.columns
    }


def roles(table):
    return [column.role for column in table.columns]


def remarks(table):
    return " ".join(remark.text for remark in table.reading.remarks)


def write_xlsx(path, sheets, extra="", merged=()):
    """`sheets` maps names to rows. Each also gets `extra` rows in XML, and `merged` ranges."""

    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    def links(*targets):
        items = (
            f'<Relationship Id="r{n}" Type="{_LINKS}/{kind}" Target="{target}"/>'
            for n, (kind, target) in enumerate(targets)
        )
        return f'<Relationships xmlns="{_PACKAGE}">{"".join(items)}</Relationships>'

    listing = "".join(
        f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets)
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("_rels/.rels", links(("officeDocument", "xl/workbook.xml")))
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><sheets>{listing}</sheets></workbook>',
        )
        targets = [("worksheet", f"worksheets/sheet{n}.xml") for n in range(len(sheets))]
        book.writestr("xl/_rels/workbook.xml.rels", links(*targets))
        for (_kind, target), rows in zip(targets, sheets.values(), strict=True):
            lines = "".join(
                f'<row r="{n}">'
                + "".join(cell(value, f"{chr(65 + at)}{n}") for at, value in enumerate(row))
                + "</row>"
                for n, row in enumerate(rows, 1)
            )
            merges = "".join(f'<mergeCell ref="{each}"/>' for each in merged)
            parts = f"<sheetData>{lines}{extra}</sheetData><mergeCells>{merges}</mergeCells>"
            sheet = f'<worksheet xmlns="{_MAIN}">{parts}</worksheet>'
            book.writestr(f"xl/{target}", sheet)
    return path


def write_ods(path, rows):
    """A cell (value, n) is merged over n rows, and None is a cell that it covers."""

    def cell(value):
        if value is None:
            return "<table:covered-table-cell/>"
        if isinstance(value, tuple):
            return cell(value[0]).replace(" ", f' table:number-rows-spanned="{value[1]}" ', 1)
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        assert math.isfinite(value)
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text")
    )
    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", _ODS)
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{lines}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path
