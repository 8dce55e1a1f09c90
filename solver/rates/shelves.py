"""The deals that a bank holds so far, in memory or in the file behind `--out`."""

from collections import Counter

from solver.formats.json import bank_file
from solver.formats.json.bank_file import BankReader, GradedDeal, Heading
from solver.game.errors import InputError
from solver.rates.appending import Appender
from solver.rates.own_deals import digest_of
from solver.rates.work import Item


class Shelves:
    """`deals` are there only if they are to be kept."""

    def __init__(self, heading: Heading, keeps_deals: bool) -> None:
        self.heading, self.counts = heading, Counter[int]()
        self.deals: list[GradedDeal] | None = [] if keeps_deals else None
        self._digests: dict[int, str] = {}  # by seed
        self._file: Appender | None = None

    def keep_in(self, file: Appender) -> None:
        """What it already holds counts."""
        if not file.begin(bank_file.header_line(self.heading)):
            with file.reading() as stream:
                reader = BankReader(stream, file.name)
                if reader.heading != self.heading:
                    raise InputError(f"{file.name} holds {reader.heading}, not {self.heading}")
                for deal in reader:
                    self.add(deal)
            file.go_on_from(reader.whole_bytes)
        self._file = file

    def has(self, item: Item) -> bool:
        digest = self._digests.get(item.key)
        if self._file and digest and item.digest not in (None, digest):
            raise InputError(f"{self._file.name} was made from another position as deal {item.key}")
        return digest is not None

    def add(self, deal: GradedDeal) -> None:
        """Files that were joined may have a deal twice."""
        if deal.seed in self._digests:
            return
        if self._file:
            self._file.write(bank_file.deal_line(deal, self.heading.series.numbering))
        self._digests[deal.seed] = digest_of(deal.position)
        self.counts[deal.grade] += 1
        if self.deals is not None:
            self.deals.append(deal)
