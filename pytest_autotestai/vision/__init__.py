"""What a vision model, served by Ollama, says about a few keyframes. It names things, and proves nothing."""
