"""The `chalkstat` command. Its arguments are those of `streamlit run`."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    cli.main(["run", str(Path(__file__).with_name("app.py")), *sys.argv[1:]], prog_name="chalkstat")


if __name__ == "__main__":
    main()
