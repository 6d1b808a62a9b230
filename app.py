"""Chalkstat's navigation. Start it with `streamlit run app.py`."""

from pages.controls.shell import run_app

PAGES = {"data": "Data", "regression": "Regression", "pca": "PCA", "classification": "Classification"}


def main() -> None:
    run_app(PAGES)


if __name__ == "__main__":
    main()
