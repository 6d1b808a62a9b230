import pandas as pd

from core.tables.profile import profile_table


def test_a_label_that_many_rows_share_names_none_of_them():
    frame = pd.DataFrame({"remark": [f"r{n % 40}" for n in range(100)], "x": range(100)})
    assert profile_table(frame.assign(remark=frame["remark"] + " seen again")).row_names is None
    assert profile_table(frame.assign(name=[f"long name {n}" for n in range(100)])).row_names == "name"
