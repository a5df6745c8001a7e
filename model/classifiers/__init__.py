"""The registry of classifiers."""

from model.classifiers.bernoulli import BERNOULLI_NB
from model.classifiers.ensembles import GRADIENT_BOOSTING, RANDOM_FOREST
from model.classifiers.gaussian import LDA, NAIVE_BAYES, QDA
from model.classifiers.kernels import GAUSSIAN_PROCESS, KERNEL_SVM
from model.classifiers.linear import LEAST_SQUARES, LOGISTIC, ONE_VS_REST, SOFTMAX, SVM
from model.classifiers.neighbors import KNN
from model.classifiers.network import NETWORK
from model.classifiers.perceptron import PERCEPTRON
from model.classifiers.tree import TREE
from model.parameters import Choice

CLASSIFIERS = {
    classifier.name: classifier
    for classifier in (
        LOGISTIC,
        SOFTMAX,
        ONE_VS_REST,
        LEAST_SQUARES,
        PERCEPTRON,
        SVM,
        NETWORK,
        LDA,
        QDA,
        NAIVE_BAYES,
        BERNOULLI_NB,
        TREE,
        KNN,
        RANDOM_FOREST,
        GRADIENT_BOOSTING,
        KERNEL_SVM,
        GAUSSIAN_PROCESS,
    )
}

CLASSIFIER = Choice(
    name="classifier",
    label="Classifier",
    help="The kind of model that is fitted to the points.",
    default="logistic",
    options=CLASSIFIERS,
    reshapes=True,
)
