"""How closely the results agree with NIST's, R's and Weka's. The other programs are run, and nothing is stored."""

from benchmarks.measuring import heading

from . import nist, r, weka


def main() -> None:
    heading("Against", "Data", "Agreement")
    nist.compare()
    r.compare()
    weka.compare()
