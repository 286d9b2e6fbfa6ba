"""What a folder's reader leaves out is said in the window."""

from PIL import Image
from PySide6.QtWidgets import QLabel


def test_a_picture_that_cannot_be_read_is_named_in_the_panel(drive, tmp_path):
    for name, gray in (("a.png", 10), ("b.jfif", 200)):
        Image.new("L", (4, 4), gray).save(tmp_path / name)
    (tmp_path / "c.heic").write_bytes(b"\0\0\0\x18ftypheic")
    ui = drive("images")
    ui.open(tmp_path)
    assert ui.find("summary").text() == "2 images · 4 × 4 pixels"
    labels = ui.find("summary").window().findChildren(QLabel)
    assert sum("“c.heic”" in label.text() and label.isVisible() for label in labels) == 1
