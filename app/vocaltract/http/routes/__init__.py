"""The routes, a module for each job."""
