//! The report as plain text.

use std::fmt::{self, Formatter};

use super::summary::{Lengths, Summary};

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.matches.iter().try_for_each(|source| writeln!(out, "{}", source.caption()))?;
        self.remarks.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        writeln!(out, "\n{}\n", self.standings)?;
        if let Some(duel) = self.only_duel() {
            writeln!(out, "{}", duel.score_line(&self.names[0], &self.names[1]))?;
            writeln!(out, "{}\n{}", duel.elo_line(), duel.pairs_line())?;
        } else {
            self.write_cross_table(out)?;
        }
        if let Some(test) = &self.sprt {
            writeln!(out, "{}", test.settings.status_line(self.totals.duel(0, 1).sample()))?;
        }

        let Some(Lengths { shortest, median, mean, longest, .. }) = self.plies else { return Ok(()) };
        writeln!(out, "\nEndings")?;
        for (ending, games, share) in self.ranked_endings() {
            writeln!(out, "  {ending:22} {games:7} {:6.1}%", 100.0 * share)?;
        }
        writeln!(out, "\nPlies: shortest {shortest}, median {median}, mean {mean:.1}, longest {longest}")?;
        writeln!(out, "White scores {:.1}%", 100.0 * self.white.score())?;
        let remark = if self.duplicates > 0 { "; ratings and tests leave them out" } else { "" };
        writeln!(out, "Duplicate games: {}{remark}", self.duplicates)?;
        let mut forfeiters = self.standings.0.iter().filter(|row| row.forfeits > 0);
        forfeiters.try_for_each(|row| writeln!(out, "Forfeits by {}: {}", row.name, row.forfeits))
    }
}

impl Summary<'_> {
    fn write_cross_table(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let rows = &self.standings.0;
        let cell = |player, opponent| match self.totals.duel(player, opponent).games {
            games if games.total() == 0 => "-".to_owned(),
            games => format!("{}/{}", games.points(), games.total()),
        };
        let cells: Vec<Vec<_>> = rows
            .iter()
            .map(|row| rows.iter().map(|column| cell(row.player, column.player)).collect())
            .collect();
        let width = cells.iter().flatten().map(String::len).fold(3, usize::max) + 2;
        let name_width = self.standings.name_width();

        write!(out, "     {:name_width$}", "")?;
        (1..=rows.len()).try_for_each(|rank| write!(out, "{rank:width$}"))?;
        for ((row, cells), rank) in rows.iter().zip(cells).zip(1..) {
            write!(out, "\n{rank:4} {:name_width$}", row.name)?;
            cells.iter().try_for_each(|cell| write!(out, "{cell:>width$}"))?;
        }
        writeln!(out)
    }
}
