"""The Data page: load a table, see how it was read, and explore it."""

from pages.sections.data import columns, explore, loading, row_filter, table
from pages.widgets.page import open_page


def render() -> None:
    with open_page("data", "Chalkstat") as page:
        loading.render(page)
        page.tabs(
            {
                "Table": lambda: table.render(page),
                "Columns": lambda: columns.render(page),
                "Filter": lambda: row_filter.render(page),
                "Correlations": lambda: explore.render_correlations(page),
                "Plot": lambda: explore.render_plot(page),
            }
        )


if __name__ == "__main__":  # a deep link as the first request runs this file in place of app.py
    from app import main

    main()
