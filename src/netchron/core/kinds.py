"""The kinds of network that the default model can be told about."""

KINDS = (
    "animal",
    "brain",
    "citation",
    "collaboration",
    "contact",
    "internet",
    "messaging",
    "online",
    "protein",
    "trade",
    "transport",
)
