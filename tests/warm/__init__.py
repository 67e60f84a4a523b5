"""Starts `warhost` processes by forking one that has done its imports and loaded its kernels.

That saves three seconds each time. A process so started is real: it has its own id, streams,
folder and environment, takes signals, and gives an exit status. `pytest --cold` does without.
"""
