"""What a restored history is good for: growth mechanisms and link prediction."""
