"""Reading one picture: it has the colors that a viewer shows."""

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


def test_a_dark_sixteen_bit_picture_stays_dark(tmp_path):
    gray = Image.fromarray(np.array([[0, 200]], np.uint16))
    assert through(tmp_path / "a.png", gray)[0, :, 0].tolist() == [0, 1]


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
