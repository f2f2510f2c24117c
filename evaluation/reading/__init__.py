"""Read files of replies, whoever wrote them."""
