"""JSON: Cobweb's positions, results and batch files, and Solvitaire's deals."""
