"""Plans for TensorFlow itself, on the image and configs that the checkout's own CI uses."""
