"""What any program needs: budgets, errors, exact numbers and files. Nothing about games."""
