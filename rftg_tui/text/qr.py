"""A link as a QR code. Only a club with a door for browsers has links, and so the library."""

import io


def qr_lines(url: str) -> list[str]:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    return drawing.getvalue().splitlines()


def qr_svg(url: str) -> str:
    import segno

    return segno.make_qr(url).svg_inline(light="#fff", omitsize=True)
