"""Small transformer encoders on ONNX Runtime, from Hugging Face checkpoints. Its modules need the extra `judge`."""
