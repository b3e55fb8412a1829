"""`rulelearn demo`: the diabetes analysis on a simulated diary."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from rulelearn.cli.console import deliver, note
from rulelearn.cli.diabetes import present

_DIARY = "simulated-diary.csv"


@click.command("demo")
@click.option("-o", "--output", metavar="FOLDER", help="Where to write the diary, report.html and the rules.")
def command(output: str | None) -> None:
    """Find the patterns planted in a simulated diabetes diary."""
    from rulelearn.diabetes import analyse, read_log, simulation
    from rulelearn.files import write_atomically

    diary = simulation.simulated_diary()
    with TemporaryDirectory() as folder:
        write_atomically(Path(folder, _DIARY), diary)
        log = replace(read_log(Path(folder, _DIARY)), formats=("simulated diary",))
    planted = "".join(f"  - {pattern}\n" for pattern in simulation.PLANTED)
    deliver(
        f"{simulation.TITLE}.\nThese patterns were planted in it, and the learner is not told:\n{planted}\n"
    )
    present(analyse(log), output, simulation.TITLE)
    if output is None:
        note("\nNext: `rulelearn demo -o demo` writes the diary and a page to print.")
    else:
        write_atomically(Path(output, _DIARY), diary)
        note(f"The diary is {Path(output, _DIARY)}.")
    note("Your own log: `rulelearn diabetes LOG`. Any table: `rulelearn learn DATA --target COLUMN`.")
