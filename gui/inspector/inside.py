from gui.inspector.view import InspectorView
from model.frame import Frame


class InsideView(InspectorView):
    name = "inside"
    title = "Inside"
    help = ""

    def show_frame(self, frame: Frame) -> None:
        pass
