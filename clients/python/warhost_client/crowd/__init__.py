"""The load tester behind `warhost crowd`."""
