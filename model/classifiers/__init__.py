"""The registry of classifiers."""

from model.classifiers.linear import LEAST_SQUARES, LOGISTIC, ONE_VS_REST, SOFTMAX, SVM
from model.parameters import Choice

CLASSIFIERS = {
    classifier.name: classifier for classifier in (LOGISTIC, SOFTMAX, ONE_VS_REST, LEAST_SQUARES, SVM)
}

CLASSIFIER = Choice(
    name="classifier",
    label="Classifier",
    help="The kind of model that is fitted to the points.",
    default="logistic",
    options=CLASSIFIERS,
    reshapes=True,
)
