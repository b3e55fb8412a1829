"""Repeat the AIM-94 slides' study of patients 20 and 27: is a reading above the patient's mean?

    python examples/diabetes_slides.py -o patients

The diaries are read from $RULELEARN_DATA/uci/diabetes. The slides train on 450 readings and test on 150,
but these patients have about 455 each, so the learners here get the first three quarters.
"""

import argparse
import os
from pathlib import Path

import numpy as np

from rulelearn import (
    BackpropClassifier,
    FoilClassifier,
    ID3Classifier,
    RuleEnsembleClassifier,
    diabetes,
    save_study,
    study,
)
from rulelearn.diabetes.analysis import split_in_time

DIARIES = Path(os.environ.get("RULELEARN_DATA", "../shared/data"), "uci", "diabetes")
SLIDES_AXES = {(27, "backprop"): "0.55-0.63", (27, "FOCL voting"): "0.57-0.61", (27, "ID3"): "0.54-0.68"}


def study_patient(patient: int, folder: Path) -> None:
    table = diabetes.make_table(diabetes.read_log(DIARIES / f"data-{patient}"))
    past, future = split_in_time(table)
    X = table.drop(columns="glucose")
    y = (table["glucose"] > past["glucose"].mean()).map({True: "ABOVE", False: "BELOW"})
    split = np.arange(len(past)), np.arange(len(table) - len(future), len(table))
    learners = {
        "backprop": BackpropClassifier(),
        "FOCL voting": RuleEnsembleClassifier(FoilClassifier(pos_label="ABOVE"), 11, combine="vote"),
        "ID3": ID3Classifier(),
    }
    result = study(learners, X, y, cv=[split])
    save_study(result, folder, f"Patient {patient}: above or below the mean")
    FoilClassifier(pos_label="ABOVE").fit(X[: len(past)], y[: len(past)]).rules_.save(folder / "focl.rules")
    for name, curve in result.learners.items():
        accuracies = " | ".join(curve.summary[["accuracy", "accuracy_at_50"]].map("{:.3f}".format))
        print(f"| {patient} | {name} | {accuracies} | {SLIDES_AXES.get((patient, name), '')} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-o", "--output", type=Path, default=Path("patients"), help="folder for the reports")
    parser.add_argument("--quick", action="store_true", help="only patient 27")
    options = parser.parse_args()
    print("| Patient | Learner | All readings | Surest 50% | Slide's accuracy axis |\n" + "|---" * 5 + "|")
    for patient in (27,) if options.quick else (20, 27):
        study_patient(patient, options.output / f"patient-{patient}")


if __name__ == "__main__":
    main()
