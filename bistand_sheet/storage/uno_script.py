"""Saves or reloads one document in a running LibreOffice: `PIPE save|reload|catch-up PATH [wait]`.

It is run by a Python that has `uno`, so it imports nothing of ours. The exit status is 0 when done,
3 when nothing listens on the pipe, 4 when the user is busy in the window, and otherwise 1.
"""

import os
import sys
import time
from contextlib import suppress
from typing import Any


def connect(pipe: str, tries: int) -> Any:
    import uno
    from com.sun.star.connection import NoConnectException

    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for attempt in range(tries):
        time.sleep(0.1 if attempt else 0)
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            continue
    sys.exit(3)


def find(desktop: Any, path: str) -> Any:
    import uno

    documents = desktop.Components.createEnumeration()
    while documents.hasMoreElements():
        document = documents.nextElement()
        url = getattr(document, "URL", "")
        if url.startswith("file:") and os.path.realpath(uno.fileUrlToSystemPath(url)) == path:
            return document
    sys.exit(1)


def store(document: Any) -> None:
    """Save, also over a file that has changed since it was opened: the journal puts those changes back."""
    import uno
    import unohelper
    from com.sun.star.task import XInteractionHandler

    approval = uno.getTypeByName("com.sun.star.task.XInteractionApprove")

    class NoDialog(unohelper.Base, XInteractionHandler):  # type: ignore[misc]
        def handle(self, request: Any) -> None:
            if "ChangedByOthers" in type(request.Request).__name__:
                next(answer for answer in request.Continuations if approval in answer.Types).select()

    option = uno.createUnoStruct("com.sun.star.beans.PropertyValue", Name="InteractionHandler", Value=NoDialog())
    document.storeSelf((option,))


def offers(frame: Any, command: str) -> bool:
    """Whether a menu command is enabled."""
    import uno
    import unohelper
    from com.sun.star.frame import XStatusListener

    states = []

    class Listener(unohelper.Base, XStatusListener):  # type: ignore[misc]
        def statusChanged(self, event: Any) -> None:
            states.append(event.IsEnabled)

    url = uno.createUnoStruct("com.sun.star.util.URL", Complete=f".uno:{command}", Protocol=".uno:", Path=command)
    url.Main, listener = url.Complete, Listener()
    if dispatch := frame.queryDispatch(url, "", 0):
        dispatch.addStatusListener(listener, url)
        dispatch.removeStatusListener(listener, url)
    return any(states)


def main(pipe: str, verb: str, path: str, wait: str = "") -> None:
    context = connect(pipe, tries=30 if wait else 1)
    create = context.ServiceManager.createInstanceWithContext
    document = find(create("com.sun.star.frame.Desktop", context), path)
    if verb == "save":
        if document.isModified():
            store(document)
        return
    frame = document.CurrentController.Frame
    # A field can be inserted only while a cell is being typed in, and Reload is off while a dialog is open.
    if offers(frame, "InsertFieldSheet") or not offers(frame, "Reload"):
        os._exit(4)
    if document.isModified():
        if verb == "reload":
            os._exit(4)
        store(document)
        return
    sheet, zoom = frame.Controller.ActiveSheet.Name, frame.Controller.ZoomValue
    create("com.sun.star.frame.DispatchHelper", context).executeDispatch(frame, ".uno:Reload", "", 0, ())
    # The file knows only the sheet and the zoom that it had when it was last saved.
    with suppress(Exception):
        frame.Controller.ActiveSheet = frame.Controller.Model.Sheets.getByName(sheet)
        frame.Controller.ZoomValue = zoom


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)  # pyuno sometimes crashes while Python shuts down
