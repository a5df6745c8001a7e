from gui.inspector.view import InspectorView
from model.frame import Frame


class NumbersView(InspectorView):
    name = "numbers"
    title = "Numbers"
    help = ""

    def show_frame(self, frame: Frame) -> None:
        pass
