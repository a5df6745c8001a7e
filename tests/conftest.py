"""What every test needs, set before NumPy or Qt is imported."""

import os

from main import use_one_blas_thread

use_one_blas_thread()
os.environ["QT_QPA_PLATFORM"] = "offscreen"
