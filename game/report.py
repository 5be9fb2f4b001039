"""What `roomcade check` found in a file."""

from dataclasses import dataclass, field


@dataclass
class Report:
    """Faults stop the file from being used; warnings do not. Each line has a place, a cause and a fix."""

    file: str
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def fault(self, place: str, text: str) -> None:
        self.faults.append(f"{place}: {text}" if place else text)

    def warn(self, place: str, text: str) -> None:
        self.warnings.append(f"{place}: {text}" if place else text)

    def mentions(self, place: str) -> bool:
        return any(text.startswith(f"{place}:") for text in self.faults)

    def __str__(self) -> str:
        lines = [f"{self.file}: error: {text}" for text in self.faults]
        lines += [f"{self.file}: warning: {text}" for text in self.warnings]
        return "\n".join(lines)
