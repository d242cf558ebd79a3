"""Learn when things happened from their attributes, as far as cross-validation supports that."""
