"""The `chalkstat` command. Beside `--course DIR`, its arguments are those of `streamlit run`."""

import argparse
import os
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="chalkstat", epilog="Other options are those of `streamlit run`.", allow_abbrev=False
    )
    parser.add_argument("--course", type=Path, metavar="DIR", help="offer this folder's tables and projects")
    own, others = parser.parse_known_args()
    if own.course is not None:
        if not own.course.is_dir():
            parser.error(f"{own.course} is not a folder")
        os.environ["CHALKSTAT_COURSE"] = str(own.course.resolve())
    cli.main(["run", str(Path(__file__).with_name("app.py")), *others], prog_name="chalkstat")


if __name__ == "__main__":
    main()
