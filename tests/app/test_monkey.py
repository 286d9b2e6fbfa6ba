from monkey import let_loose


def test_random_use_breaks_nothing(drive, tmp_path):
    assert not let_loose(400, seed=1, folder=tmp_path)
