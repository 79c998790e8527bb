"""Photos on the disk."""

from PIL import Image

from client import album

PICTURE = Image.new("RGB", (40, 30), "red")


def test_the_newest_fifty_are_kept_and_nothing_else_is_ever_deleted(home):
    folder = home / "photos"
    album.keep(PICTURE).result()
    [first] = folder.iterdir()
    favourite = first.rename(folder / "a favourite.png")
    lookalike, note, inner = (folder / f"photo-19990101-000000-00000{at}.png" for at in range(3))
    PICTURE.save(lookalike)
    note.write_text("no picture")
    inner.mkdir()
    for shade in range(album.KEPT + 3):
        assert album.keep(Image.new("RGB", (40, 30), (shade, 0, 0))).result() is None
    theirs = {favourite, lookalike, note, inner}
    assert all(path.exists() for path in theirs)
    shades = []
    for path in sorted(set(folder.iterdir()) - theirs):
        with Image.open(path) as photo:
            shades.append(photo.getpixel((20, 15))[0])
    assert shades == list(range(3, album.KEPT + 3))


def test_a_folder_that_cannot_be_written_gives_a_reason(home):
    home.mkdir()
    (home / "photos").write_text("in the way")
    assert album.keep(PICTURE).result()
    assert (home / "photos").read_text() == "in the way"


def test_a_full_disk_leaves_no_scrap_and_costs_no_older_photo(home, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    album.keep(PICTURE).result()
    before = list((home / "photos").iterdir())
    monkeypatch.setattr("os.fsync", full)
    assert album.keep(PICTURE).result() == "No space left on device"
    assert list((home / "photos").iterdir()) == before
