"""Run a submission in a confined process, and talk to it in plain data.

`client` is the judge's side. `server`, `worker` and `confine` run on the other side, and know
nothing of the course. Nothing is imported here, so that the server can be started before NumPy.
"""
