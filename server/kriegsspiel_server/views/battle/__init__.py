"""What a battle tells. A campaign uses most of it too."""
