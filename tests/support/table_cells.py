"""Clicking and typing in the panel's small tables."""

from driver import LEFT
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit


def click_cell(ui, name, row, column=0, how=QTest.mouseClick):
    table = ui.find(name)
    how(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, column)).center())
    ui.settle()


def type_into_cell(ui, name, row, column, text):
    for how in (QTest.mouseClick, QTest.mouseDClick):
        click_cell(ui, name, row, column, how)
    QTest.keyClicks(ui.find(name).findChild(QLineEdit), text)
    ui.key("Return")
