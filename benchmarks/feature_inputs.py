"""The files that features.py works on. Each is made once, in the current folder."""

import json
import zipfile
from pathlib import Path

import numpy as np
from harness import clouds


def table(rows, suffix="csv", seed=7):
    """Customers with a name, five numbers and a class."""
    import pandas as pd
    import pyreadstat

    if (path := Path(f"{rows}-{seed}.{suffix}")).exists():
        return path
    frame = pd.DataFrame(clouds(rows, 5, 4, seed).round(3)).add_prefix("x")
    noise = np.random.default_rng(seed).normal(size=rows)
    frame["class"] = np.where(frame.x0 - frame.x1 + noise > (frame.x0 - frame.x1).mean(), "a", "b")
    frame.insert(0, "name", [f"Customer {n}" for n in np.random.default_rng(1).permutation(rows)])
    if suffix == "sav":
        pyreadstat.write_sav(frame, path)
    elif suffix == "dta":
        frame.rename(columns={"class": "label"}).to_stata(path, write_index=False, version=118)
    elif suffix == "json":
        path.write_text(json.dumps(frame.to_dict("records")))
    elif suffix == "zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(table(rows))
    elif suffix == "arff":
        kinds = zip(frame, ["string", *["numeric"] * 5, "{a,b}"], strict=True)
        header = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds)
        lines = frame.assign(name="'" + frame.name + "'").to_csv(index=False, header=False)
        path.write_text(f"@relation customers\n{header}@data\n{lines}")
    elif suffix == "libsvm":
        line = "{} 1:{} 2:{} 3:{} 4:{} 5:{}\n".format
        cells = frame.itertuples(index=False)
        path.write_text("".join(line(int(row[-1] == "a"), *row[1:-1]) for row in cells))
    else:
        frame.to_csv(path, index=False)
    return path


def distances(points):
    if not (path := Path(f"distances-{points}.csv")).exists():
        places = clouds(points, 5, 4)
        rows = (np.linalg.norm(places[: at + 1] - each, axis=1) for at, each in enumerate(places))
        path.write_text("\n".join(",".join(map(str, row.round(3))) for row in rows))
    return path


def slides(pages):
    """Each has a title, bullets and a plot, and every fifth a photograph."""
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    if (path := Path(f"{pages}.pdf")).exists():
        return path
    random = np.random.default_rng(pages)
    with PdfPages(path) as document:
        for page in range(pages):
            figure = Figure((12.8, 7.2))
            figure.text(0.05, 0.88, f"Slide {page + 1}", size=40)
            figure.text(0.05, 0.4, "• A line about the topic of today\n" * 5, size=24)
            axes = figure.add_axes((0.55, 0.1, 0.4, 0.7), xticks=[], yticks=[])
            if page % 5:
                axes.scatter(*random.normal(size=(2, 60)))
            else:
                axes.imshow(random.random((200, 200, 3)), interpolation="bicubic")
            document.savefig(figure)
    return path


def lecture(pages):
    """The ready-made k-means lesson, followed by the pages of a PDF."""
    from dataclasses import replace

    from mlsteps.core.engine.slides import read_slides
    from mlsteps.core.lessons import file
    from mlsteps.core.lessons.bundled import bundled
    from mlsteps.core.lessons.entry import Entry

    if not (path := Path(f"{pages}.mlsteps")).exists():
        added = [Entry(title, "", stage) for title, stage in read_slides([slides(pages)])]
        lesson = bundled("kmeans")
        file.save(replace(lesson, entries=(*lesson.entries, *added)), path)
    return path


def starter():
    from mlsteps.core.own.starters import write_starter

    if not (path := Path("my_kmeans.py")).exists():
        write_starter("kmeans", path)
    return path


def answers(variants):
    """A homework's key, and answers that are all wrong."""
    from mlsteps.core.homework.folder import Order, write_homework
    from mlsteps.core.homework.variants import numbered

    if not (path := Path(f"marked-{variants}", "answers.csv")).exists():
        write_homework(Order("hierarchy", numbered(variants), 3, {}), path.parent, lambda *_: b"")
        header, *lines = path.read_text("utf-8").splitlines()
        filled = (line.replace(",", ",99") for line in lines)
        path.write_text("\n".join([header, *filled]), "utf-8")
    return path
