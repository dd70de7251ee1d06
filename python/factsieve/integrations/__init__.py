"""Adapters for RAG frameworks. Each needs its extra: `factsieve[langchain]` or `factsieve[llamaindex]`."""
