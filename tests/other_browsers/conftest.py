"""Firefox and WebKit, through WebDriver: Playwright drives only its own builds of them."""

import os
import subprocess

import pytest
from selenium import webdriver

from tests.browser.driving import serving
from tests.programs import program


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=environment))


def webkit(environment):
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment))


@pytest.fixture
def display():
    """WebKit needs a screen, and without one Firefox has no WebGL."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def driver(request, display):
    with request.param(os.environ | {"DISPLAY": display}) as started:
        started.set_window_size(1366, 860)
        yield started


@pytest.fixture(scope="package")
def server():
    with serving() as running:
        yield running
