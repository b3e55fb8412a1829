"""Repeat the experiments of "Trading off coverage for accuracy in forecasts" (Pazzani et al., AIM-94).

    python examples/slides.py -o slides

The UCI files are read from $RULELEARN_DATA/uci. Each data set gets a folder with a report. Only the
ranges of the slides' axes are known to us, so the printed table sets ours beside those and claims no more.
"""

import argparse
import os
from pathlib import Path

import pandas as pd

from rulelearn import (
    BackpropClassifier,
    FoilClassifier,
    HydraClassifier,
    ID3Classifier,
    NaiveBayesClassifier,
    RuleEnsembleClassifier,
    save_study,
    study,
)
from rulelearn.abstention.studies import Study
from rulelearn.progress import showing_progress

UCI = Path(os.environ.get("RULELEARN_DATA", "../shared/data")) / "uci"
BREAST_CANCER_AXES = {
    "backprop": "0.64-0.74",
    "Bayes": "0.72-0.84",
    "ID3": "0.60-0.80",
    "FOCL voting": "0.62-0.72",
    "HYDRA": "0.50-0.80",
}
ACCURACY_AXES = {
    "breast-cancer": BREAST_CANCER_AXES,
    "breast-cancer-wisconsin": BREAST_CANCER_AXES,
    "lymphography": {"backprop": "0.82-0.94"},
    "promoters": {"backprop": "0.94-1.00", "FOCL voting": "0.92-1.00"},
}


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    path = next((UCI / name).glob("*.data"))
    cells = pd.read_csv(path, header=None, na_values="?", dtype=str)
    if name == "promoters":
        return pd.DataFrame(cells[2].str.strip().map(list).tolist()), cells[0]
    if name == "breast-cancer-wisconsin":
        return cells.loc[:, 1:9].astype(float), cells[10].map({"2": "benign", "4": "malignant"})
    if name == "lymphography":
        findings = {"1": "normal", "2": "metastases", "3": "malign lymph", "4": "fibrosis"}
        return cells.loc[:, 1:].astype({9: int, 10: int, 18: int}), cells[0].map(findings)
    return cells.loc[:, 1:].astype({6: int}), cells[0]


def learners(name: str) -> dict[str, object]:
    # Left to itself FOIL describes the rarer class, which in leave-one-out is that of the row left out.
    focl = FoilClassifier(pos_label="+" if name == "promoters" else None)
    return {
        "backprop": BackpropClassifier(),
        "Bayes": NaiveBayesClassifier(confidence_measure="log_joint"),
        "ID3": ID3Classifier(),
        "FOCL voting": RuleEnsembleClassifier(focl, n_estimators=11, combine="vote"),
        "HYDRA": HydraClassifier(),
    }


def print_ranges(results: dict[str, Study]) -> None:
    print(
        "| Data | Learner | All rows | Surest 50% | Surest 25% | Slide's accuracy axis |\n" + "|---" * 6 + "|"
    )
    for name, result in results.items():
        for learner, curve in result.learners.items():
            accuracies = curve.summary[["accuracy", "accuracy_at_50", "accuracy_at_25"]].map("{:.3f}".format)
            print(
                f"| {name} | {learner} | {' | '.join(accuracies)} | {ACCURACY_AXES[name].get(learner, '')} |"
            )


def print_votes(promoters: Study) -> None:
    print("\n| Promoters: voters that agree | Coverage | Accuracy |\n|---|---|---|")
    for point in promoters.learners["FOCL voting"].by_threshold[::-1].itertuples():
        print(f"| {point.threshold:g} or more | {point.coverage:.3f} | {point.accuracy:.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-o", "--output", type=Path, default=Path("slides"), help="folder for the reports")
    parser.add_argument("--quick", action="store_true", help="only promoters, on two random splits")
    parser.add_argument("--jobs", type=int, help="processes to run trials in")
    options = parser.parse_args()
    results = {}
    for name in ["promoters"] if options.quick else ACCURACY_AXES:
        splits = {"trials": 2} if options.quick else {"cv": "loo" if name == "promoters" else None}
        with showing_progress():
            results[name] = study(learners(name), *load(name), n_jobs=options.jobs, **splits)
        save_study(results[name], options.output / name, title=f"Coverage and accuracy: {name}")
    print_ranges(results)
    print_votes(results["promoters"])


if __name__ == "__main__":
    main()
