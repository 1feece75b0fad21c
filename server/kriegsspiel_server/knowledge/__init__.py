"""What one leader knows. `learning.learn` is the one way in; `outlook.Outlook` is the way out."""
