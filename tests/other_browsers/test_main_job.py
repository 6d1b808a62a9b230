import base64
import io
from contextlib import suppress

import docx
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from tests.browser.driving import IDLE, PATIENCE

# WebDriver cannot see downloads or errors, so the page keeps both.
KEEP_FILES_AND_ERRORS = """
Object.assign(window, {files: [], errors: []});
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
HTMLAnchorElement.prototype.click = async function () {
  const reader = Object.assign(new FileReader(), {onload: () => files.push(reader.result.split(",")[1])});
  reader.readAsDataURL(await (await fetch(this.href)).blob());
};
"""
READOUTS = ".chalk-readouts strong"


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, condition, what):
        with suppress(TimeoutException):
            return WebDriverWait(self.driver, PATIENCE, 0.2, [StaleElementReferenceException]).until(
                lambda _: condition()
            )
        raise AssertionError(f"No {what} on this page: {self.all('body')[0].text}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        def matching():
            return [found for found in self.all(selector) if text in found.text]

        return self.wait_for(matching, f"{selector} with {text!r}")[0]

    def click(self, selector, text):
        self.find(IDLE)
        self.wait_for(lambda: self.find(selector, text).click() or True, f"{text} to click")

    def go(self, title):
        self.click("[data-testid=stTopNavLink]", title)
        self.wait_for(lambda: self.driver.title.startswith(title), title)

    def download(self, label):
        self.click("button:enabled", label)
        return base64.b64decode(self.wait_for(lambda: self.driver.execute_script("return files.pop()"), "file"))


def test_an_upload_through_three_analyses_to_a_report(driver, server, tmp_path):
    X, y = load_iris(return_X_y=True)
    iris = pd.DataFrame(X, columns=["sl", "sw", "pl", "pw"]).assign(species=np.array(["a", "b", "c"])[y])
    iris.to_csv(tmp_path / "flowers.csv", index=False)
    tab = Tab(driver)
    driver.get(server.url)
    driver.execute_script(KEEP_FILES_AND_ERRORS)
    tab.find("input[type=file]").send_keys(str(tmp_path / "flowers.csv"))
    tab.find("body", "Read 150")
    driver.save_screenshot(tmp_path / "data.png")

    tab.go("Regression")
    theirs = smf.ols("pw ~ sl + sw + pl + species", iris).fit()
    slope = f"{theirs.params['pl']:.4f}"
    tab.find("[data-testid=stMetricValue]", f"{theirs.rsquared:.3f}")
    tab.find("table[aria-label=Coefficients]", slope)
    tab.find(".chalk-live canvas")
    report = tab.download("Report")
    driver.save_screenshot(tmp_path / "regression.png")
    word = docx.Document(io.BytesIO(tab.download("Word")))
    assert slope in [cell.text for table in word.tables for row in table.rows for cell in row.cells]
    assert len(word.inline_shapes) == report.count(b"<div data-figure") > 0

    tab.go("PCA")
    tab.find(READOUTS, f"{PCA().fit(scale(X)).explained_variance_ratio_[0]:.2%}")
    tab.wait_for(lambda: len(tab.all(".barlayer .point")) == 4, "four bars")
    driver.save_screenshot(tmp_path / "pca.png")

    tab.go("Classification")
    tab.find(".heatmap-label")
    tab.find(IDLE)
    slider = tab.find(".chalk-controls input")
    slider.send_keys(Keys.HOME)
    tab.wait_for(lambda: tab.all(READOUTS)[0].text == "1", "first round")
    ActionChains(driver).click_and_hold(slider).move_by_offset(20, 0).perform()
    tab.wait_for(lambda: int(tab.all(READOUTS)[0].text) > 10, "later round while the slider is held")
    ActionChains(driver).release().perform()
    reached = tab.all(READOUTS)[0].text
    driver.save_screenshot(tmp_path / "classification.png")
    tab.click("[role=tab]", "Shapes")
    tab.find(".chalk-position", f"Round {reached}")
    assert not tab.all("[data-testid=stException]")
    assert driver.execute_script("return errors") == []

    (tmp_path / "report.html").write_bytes(report)
    driver.get((tmp_path / "report.html").as_uri())
    tab.find("table[aria-label=Coefficients]", slope)
    tab.wait_for(lambda: not tab.all("[data-figure]:not(.js-plotly-plot)"), "report with every chart drawn")
    driver.save_screenshot(tmp_path / "report.png")
