/// A symmetric, positive definite matrix, factored for solving linear systems.
pub(super) struct Cholesky {
    lower: Vec<Vec<f64>>,
}

impl Cholesky {
    pub fn new(matrix: &[Vec<f64>]) -> Self {
        let mut factored = Self { lower: Vec::new() };
        for (index, source) in matrix.iter().enumerate() {
            let mut row = factored.substitute(&source[..index]);
            row.push((source[index] - dot(&row, &row)).sqrt());
            factored.lower.push(row);
        }
        factored
    }

    /// The vector that the matrix maps to `target`.
    pub fn solve(&self, target: &[f64]) -> Vec<f64> {
        let mut solution = self.substitute(target);
        for (index, row) in self.lower.iter().enumerate().rev() {
            let value = solution[index] / row[index];
            solution.iter_mut().zip(row).for_each(|(earlier, factor)| *earlier -= factor * value);
            solution[index] = value;
        }
        solution
    }

    /// The vector that the lower factor maps to `target`.
    fn substitute(&self, target: &[f64]) -> Vec<f64> {
        let mut solution = Vec::with_capacity(target.len() + 1);
        for (row, value) in self.lower.iter().zip(target) {
            solution.push((value - dot(row, &solution)) / row[solution.len()]);
        }
        solution
    }
}

pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
