from gui.inspector.view import InspectorView
from model.frame import Frame


class LandscapeView(InspectorView):
    name = "landscape"
    title = "Landscape"
    help = ""

    def show_frame(self, frame: Frame) -> None:
        pass
