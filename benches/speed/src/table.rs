//! Prints times, the ratio of each way's time to the next way's, and geometric means.

use bench_speed::machine::Way;

/// The times of one machine's programs, in milliseconds.
pub struct Table {
    machine: &'static str,
    ways: Vec<&'static str>,
    rows: Vec<(&'static str, Vec<f64>)>,
}

impl Table {
    pub fn new(machine: &'static str) -> Table {
        Table { machine, ways: Vec::new(), rows: Vec::new() }
    }

    /// Every row has the same ways.
    pub fn add_row(&mut self, program: &'static str, ways: &[Way], times: Vec<f64>) {
        self.ways = ways.iter().map(|way| way.name).collect();
        self.rows.push((program, times));
    }

    pub fn print(&self) {
        print_line(self.machine, self.ways.iter().map(|way| way.to_string()).chain(self.ratio_names()));
        for (program, times) in &self.rows {
            print_times(program, times);
        }
        print_times("geometric mean", &self.mean_times());
        println!();
    }

    fn ratio_names(&self) -> Vec<String> {
        self.ways.windows(2).map(|pair| pair.join("/")).collect()
    }

    fn mean_times(&self) -> Vec<f64> {
        geometric_means(&self.rows.iter().map(|(_, times)| times.clone()).collect::<Vec<_>>())
    }
}

/// Prints each ratio's mean over the machines. The first ratio, baseline/ours, is the headline and so comes last.
pub fn print_summary(tables: &[Table]) {
    let means = geometric_means(&tables.iter().map(Table::mean_times).collect::<Vec<_>>());
    for (name, ratio) in tables[0].ratio_names().iter().zip(ratios(&means)).rev() {
        println!("geometric mean over the machines of {name}: {ratio:.2}");
    }
}

/// The mean of each column. The ratio of two such means is also the geometric mean of the rows' ratios.
fn geometric_means(rows: &[Vec<f64>]) -> Vec<f64> {
    let mean = |column: usize| (rows.iter().map(|row| row[column].ln()).sum::<f64>() / rows.len() as f64).exp();
    (0..rows[0].len()).map(mean).collect()
}

fn ratios(times: &[f64]) -> Vec<f64> {
    times.windows(2).map(|pair| pair[0] / pair[1]).collect()
}

fn print_times(title: &str, times: &[f64]) {
    let ratios = ratios(times).into_iter().map(|ratio| format!("{ratio:.2}"));
    print_line(title, times.iter().map(|time| format!("{time:.2} ms")).chain(ratios));
}

fn print_line(title: &str, cells: impl Iterator<Item = String>) {
    print!("{title:<14}");
    cells.for_each(|cell| print!(" {cell:>14}"));
    println!();
}
