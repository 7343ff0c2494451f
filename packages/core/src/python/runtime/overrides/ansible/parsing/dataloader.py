from understudy.data_loader import DataLoader
