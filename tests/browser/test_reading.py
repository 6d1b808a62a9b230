from playwright.sync_api import expect

from tests.browser.driving import click, settle

CELLS = "town\tlamps\tbins\nAll\t1811\t473\nAlder\t663\t165\nBirch\t720\t97\nCedar\t428\t211\n"


def test_cells_are_pasted_and_their_total_is_restored_for_good(visit):
    page = visit()
    page.get_by_role("button", name="Paste cells").click()
    settle(page)
    page.get_by_role("textbox", name="Cells").fill(CELLS)
    click(page, "Use as a table")
    expect(page.get_by_text("Read 3 rows and 3 columns")).to_be_visible()
    expect(page.get_by_role("textbox", name="Cells")).to_be_hidden()
    click(page, "Restore")
    page.reload()
    expect(page.get_by_text("Read 4 rows and 3 columns")).to_be_visible()
