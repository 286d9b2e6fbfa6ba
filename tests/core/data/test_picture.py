"""Reading one picture: it has the colors that a viewer shows."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms
from scipy.io import savemat

from mlsteps import resources
from mlsteps.core import InputError
from mlsteps.core.data.picture import Picture, load_picture

RGB = np.array([[[255, 0, 0], [0, 128, 0], [0, 0, 255]], [[9, 9, 9], [200, 100, 50], [255] * 3]])
RGB = RGB.astype(np.uint8)


def through(path, image, **options):
    image.save(path, **options)
    return load_picture(path).pixels


@pytest.mark.parametrize("suffix", ["png", "tif", "pgm"])
def test_sixteen_bit_gray_is_scaled_and_not_clipped(tmp_path, suffix):
    gray = Image.fromarray(np.array([[0, 257, 32896, 65535]], np.uint16))
    assert through(tmp_path / f"a.{suffix}", gray)[0, :, 1].tolist() == [0, 1, 128, 255]


@pytest.mark.parametrize("suffix", ["png", "tif", "pgm", "npy"])
@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
def test_gray_is_scaled_by_the_bits_in_use_and_not_stretched(tmp_path, suffix, bits):
    values = np.rint(np.array([[0.2, 0.4, 0.8]]) * (2**bits - 1)).astype(np.uint16)
    path = tmp_path / f"a.{suffix}"
    np.save(path, values) if suffix == "npy" else Image.fromarray(values).save(path)
    assert load_picture(path).pixels[0, :, 0].tolist() == [51, 102, 204]


@pytest.mark.parametrize("kind", ["png", "png with opacity", "ppm", "tif", "packed tif"])
@pytest.mark.parametrize("bits", [10, 12, 14, 16])
def test_color_in_sixteen_bits_keeps_all_its_levels(tmp_path, kind, bits):
    values = np.rint(RGB / 255 * (2**bits - 1)).astype(np.uint16)
    (tmp_path / "a").write_bytes(deep_color_file(values, kind))
    assert (load_picture(tmp_path / "a").pixels == np.dstack([RGB, np.full((2, 3), 255)])).all()


def deep_color_file(values, kind):
    """Pillow cannot write these."""
    height, width = values.shape[:2]
    if kind == "ppm":
        return b"P6 %d %d 65535\n" % (width, height) + values.astype(">u2").tobytes()
    if "tif" in kind:
        data = values.astype("<u2").tobytes()
        data, method = (zlib.compress(data), 8) if "packed" in kind else (data, 1)
        tags = {256: width, 257: height, 258: 16, 259: method, 262: 2, 273: 110, 277: 3}
        tags[279] = len(data)
        entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
        return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4) + data
    if "opacity" in kind:
        values = np.dstack([values, np.full((height, width), 65535)])
    header = struct.pack(">IIBB3x", width, height, 16, 6 if "opacity" in kind else 2)
    rows = zlib.compress(b"".join(b"\0" + row.astype(">u2").tobytes() for row in values))
    chunks = (b"IHDR" + header, b"IDAT" + rows, b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in chunks
    )


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp"])
@pytest.mark.parametrize("orientation, quarter_turns", [(3, 2), (6, -1), (8, 1)])
def test_a_photo_with_an_exif_rotation_is_upright(tmp_path, suffix, orientation, quarter_turns):
    stored, exif = RGB.repeat(32, axis=0).repeat(32, axis=1), Image.Exif()
    exif[0x0112] = orientation
    pixels = through(tmp_path / f"a.{suffix}", Image.fromarray(stored), exif=exif)
    np.testing.assert_allclose(pixels[16::32, 16::32, :3], np.rot90(RGB, quarter_turns), atol=6)


def test_palette_gray_and_one_bit_files(tmp_path):
    indexed = Image.fromarray(np.arange(6, dtype=np.uint8).reshape(2, 3))
    indexed.putpalette(RGB.tobytes())
    for suffix in ("png", "gif", "bmp"):
        assert (through(tmp_path / f"a.{suffix}", indexed)[..., :3] == RGB).all()
    assert through(tmp_path / "b.png", indexed, transparency=1)[0, :, 3].tolist() == [255, 0, 255]
    assert through(tmp_path / "c.png", Image.new("L", (1, 1), 77)).tolist() == [[[77, 77, 77, 255]]]
    assert through(tmp_path / "d.png", Image.new("LA", (1, 1), (7, 9))).tolist() == [[[7, 7, 7, 9]]]
    assert through(tmp_path / "e.png", Image.new("1", (1, 1), 1)).tolist() == [[[255] * 4]]


@pytest.mark.parametrize("suffix", ["jpg", "tif"])
def test_magenta_and_yellow_ink_make_red(tmp_path, suffix):
    pixels = through(tmp_path / f"a.{suffix}", Image.new("CMYK", (8, 8), (0, 255, 255, 0)))
    np.testing.assert_allclose(pixels[0, 0], (255, 0, 0, 255), atol=2)


def test_a_color_profile_is_applied_and_a_broken_one_ignored(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # The same profile under another name, with its red and blue primaries exchanged.
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    image = Image.fromarray(RGB)
    pixels = through(tmp_path / "a.png", image, icc_profile=swapped)
    np.testing.assert_allclose(pixels[..., :3], RGB[..., ::-1], atol=1)
    assert (through(tmp_path / "b.png", image, icc_profile=b"broken")[..., :3] == RGB).all()


def test_arrays_and_matlab_files(tmp_path):
    for source in (RGB, RGB / 255, RGB.astype(float), RGB.tolist(), Image.fromarray(RGB)):
        assert (load_picture(source).pixels[..., :3] == RGB).all()
    savemat(tmp_path / "a.mat", {"A": RGB / 255, "B": RGB[:1]})
    assert (load_picture(tmp_path / "a.mat").pixels[..., :3] == RGB).all()
    assert load_picture(tmp_path / "a.mat", variable="B").height == 1
    indexed = {"X": np.arange(1.0, 7).reshape(2, 3), "map": RGB.reshape(6, 3) / 255}
    savemat(tmp_path / "b.mat", indexed)
    assert (load_picture(tmp_path / "b.mat").pixels[..., :3] == RGB).all()


def test_the_courses_bird_is_the_same_in_both_files(outside_data):
    png, mat = (load_picture(outside_data / "course" / f"bird_small.{x}") for x in ("png", "mat"))
    assert (png.pixels == mat.pixels).all()


@pytest.mark.parametrize("size", [(9000, 9000), (10_000, 10_000), (20_000, 10_000)])
def test_more_than_80_megapixels_are_refused_from_the_header(tmp_path, cli, size):
    (tmp_path / "a.pgm").write_bytes(b"P5 %d %d 255\n" % size)
    assert "80 megapixels" in cli("run", "colors", tmp_path / "a.pgm").refusal


def test_bad_files_get_a_sentence(tmp_path, cli):
    (tmp_path / "text.png").write_text("x,y")
    (tmp_path / "cut.png").write_bytes(resources.path("data", "coffee.png").read_bytes()[:9000])
    Image.new("RGBA", (2, 2)).save(tmp_path / "clear.png")
    np.save(tmp_path / "line.npy", np.arange(4))
    np.save(tmp_path / "gap.npy", [[np.nan]])
    for name, words in {
        "text.png": "is not a picture",
        "cut.png": "cut short",
        "clear.png": "is transparent",
        "line.npy": "is no picture",
        "gap.npy": "not numbers",
        "absent.jpg": "does not exist",
        "": "is a folder",
    }.items():
        assert words in cli("run", "colors", tmp_path / name).refusal


def test_a_picture_survives_a_lesson():
    for pixels in (RGB, np.dstack([RGB, RGB[..., 0]])):
        picture = load_picture(pixels)
        assert (Picture.restored(picture.stored()).pixels == picture.pixels).all()
    with pytest.raises(InputError):
        Picture.restored({"name": "a", "pixels": np.zeros(3)})
