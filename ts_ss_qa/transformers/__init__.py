"""The transformers behind `--method deep`: downloaded on first use, then run offline on onnxruntime."""
