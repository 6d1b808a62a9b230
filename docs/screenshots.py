"""Takes the manual's pictures again: `python -m docs.screenshots`."""

from pathlib import Path

from tests.browser.driving import chromium, serving, settle

with chromium() as browser, serving() as server:
    for name, link in {"regression": "", "pca": "?example=wine", "classification": ""}.items():
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.url}/{name}{link}")
        page.wait_for_selector(".main-svg", timeout=120_000)
        settle(page)
        page.wait_for_timeout(2_000)  # a 3D scene gives no sign that it is drawn
        page.screenshot(path=Path(__file__).with_name("images") / f"{name}.png")
        page.close()
