"""The licences of all that the page bundles, as one text."""

from pathlib import Path

WEB = Path(__file__).parent


def gathered(scratch: Path) -> str:
    """`scratch` has what was fetched. For the packages that come with no licence file, `licences/` has the texts."""
    root, fonts = WEB.parent, scratch / "node_modules/@expo-google-fonts/libertinus-serif"
    found = {"bistand-sheet": root / "LICENSE", "Libertinus Serif": fonts / "LICENSE_FONT"}
    found |= {path.stem: path for path in sorted((root / "bistand_sheet").rglob("*LICENSE*"))}
    for path in sorted(scratch.glob("python/library/*.dist-info/**/LICEN[CS]E*")):
        if path.is_file():
            wheel = path.relative_to(scratch / "python/library").parts[0].removesuffix(".dist-info")
            found[f"{wheel}: {path.name}"] = path
    found |= {path.stem: path for path in sorted((WEB / "licences").glob("*.txt"))}
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{path.read_text('utf-8')}" for title, path in found.items())
